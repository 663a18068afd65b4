// A candidate in a leader election, on stock client-go. It prints what it learns, and releases the Lease on SIGTERM.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os/signal"
	"syscall"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coordination "k8s.io/client-go/kubernetes/typed/coordination/v1"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

// reporter prints each request, so that a test can see how it was encoded.
type reporter struct{ next http.RoundTripper }

func (r reporter) RoundTrip(request *http.Request) (*http.Response, error) {
	// A renewal that SIGTERM cut off could still arrive, and make the release fail, which client-go tries only once.
	response, err := r.next.RoundTrip(request.WithContext(context.WithoutCancel(request.Context())))
	if err == nil {
		fmt.Println(request.Method, response.StatusCode, request.Header.Get("Content-Type"))
	}
	return response, err
}

func main() {
	kubeconfig := flag.String("kubeconfig", "", "its context names the namespace")
	name := flag.String("lease", "", "the name of the Lease")
	identity := flag.String("identity", "", "the name of this candidate")
	duration := flag.Duration("duration", 15*time.Second, "how long others wait for a silent leader")
	flag.Parse()

	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(
		&clientcmd.ClientConfigLoadingRules{ExplicitPath: *kubeconfig}, &clientcmd.ConfigOverrides{})
	config, err := loader.ClientConfig()
	if err != nil {
		log.Fatal(err)
	}
	namespace, _, err := loader.Namespace()
	if err != nil {
		log.Fatal(err)
	}
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return reporter{next} })

	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
		Lock: &resourcelock.LeaseLock{
			LeaseMeta:  metav1.ObjectMeta{Namespace: namespace, Name: *name},
			Client:     coordination.NewForConfigOrDie(config),
			LockConfig: resourcelock.ResourceLockConfig{Identity: *identity},
		},
		LeaseDuration:   *duration,
		RenewDeadline:   *duration * 2 / 3,
		RetryPeriod:     250 * time.Millisecond,
		ReleaseOnCancel: true,
		Callbacks: leaderelection.LeaderCallbacks{
			OnStartedLeading: func(context.Context) { fmt.Println("leading") },
			OnStoppedLeading: func() { fmt.Println("stopped") },
			OnNewLeader:      func(leader string) { fmt.Println("the leader is", leader) },
		},
	})
}
