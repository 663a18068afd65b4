// A tour of the API with the generated Go client. docs/clients.md says how to run it.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	allot "allot.example/clients/go"
)

func main() {
	configuration := allot.NewConfiguration()
	configuration.Servers = allot.ServerConfigurations{{URL: os.Getenv("ALLOT_URL")}}
	hub := allot.NewAPIClient(configuration)
	ctx := context.WithValue(context.Background(), allot.ContextAccessToken, os.Getenv("ALLOT_TOKEN"))

	for _, step := range []func(context.Context, *allot.APIClient) error{readWorkloads, updatePolicy, holdADevice} {
		if err := step(ctx, hub); err != nil {
			log.Fatal(err)
		}
	}
}

func readWorkloads(ctx context.Context, hub *allot.APIClient) error {
	var rows []allot.WorkloadRow
	request := hub.RightsizingAPI.ListWorkloads(ctx).Limit(10)
	for {
		page, _, err := request.Execute()
		if err != nil {
			return err
		}
		rows = append(rows, page.Items...)
		if !page.HasContinue() {
			break
		}
		request = request.Continue_(page.GetContinue())
	}
	fmt.Printf("%d workloads\n", len(rows))

	// The client escapes the slashes in the id.
	workload, _, err := hub.RightsizingAPI.GetWorkload(ctx, rows[0].Id).Execute()
	if err != nil {
		return err
	}
	fmt.Printf("%s could save $%.2f a month\n", workload.Id, workload.Recommendation.MonthlySavingsUSD.Total)
	return nil
}

func updatePolicy(ctx context.Context, hub *allot.APIClient) error {
	policy := allot.PolicyInput{
		Type:   allot.HUBPOLICYTYPE_POLICY,
		Name:   allot.PtrString("tour"),
		Spec:   allot.RightsizingPolicySpec{Selector: &allot.PolicySelector{Namespaces: []string{"tour"}}},
		Reason: "Try the Go client",
	}
	policy.Spec.SetPriority(100)
	created, reply, err := hub.PoliciesAPI.CreatePolicy(ctx).PolicyInput(policy).Execute()
	if err != nil {
		return err
	}

	policy.Spec.SetPriority(200)
	update := hub.PoliciesAPI.UpdatePolicy(ctx, created.Id).IfMatch(reply.Header.Get("ETag")).PolicyInput(policy)
	updated, reply, err := update.Execute()
	if err != nil {
		return err
	}
	fmt.Printf("The policy has priority %d in version %d\n", updated.Priority, updated.Version)

	_, _, err = update.Execute()
	if problem, ok := problemOf(err); ok {
		fmt.Printf("With the old ETag: %d %s\n", problem.GetStatus(), problem.GetCode())
	}

	_, _, err = hub.PoliciesAPI.DeletePolicy(ctx, created.Id).IfMatch(reply.Header.Get("ETag")).
		ChangeReason(allot.ChangeReason{Reason: "The tour is over"}).Execute()
	return err
}

func problemOf(err error) (problem allot.Problem, ok bool) {
	var refusal *allot.GenericOpenAPIError
	if errors.As(err, &refusal) {
		problem, ok = refusal.Model().(allot.Problem)
	}
	return problem, ok
}

func holdADevice(ctx context.Context, hub *allot.APIClient) (err error) {
	spec := allot.LeaseSpec{
		ClientRef: allot.LeaseObjectRef{Name: allot.PtrString("ci")},
		Selector:  &allot.LeaseSelector{MatchLabels: &map[string]string{"board": "mock"}},
		Duration:  allot.PtrString("10m"),
		MaxWait:   allot.PtrString("5m"),
	}
	lease, _, err := hub.DeviceLeasesAPI.CreateLease(ctx, "lab").LeaseInput(allot.LeaseInput{Spec: spec}).Execute()
	if err != nil {
		return err
	}
	name := lease.Metadata.GetName()
	defer func() {
		_, _, failure := hub.DeviceLeasesAPI.ReleaseLease(ctx, "lab", name).Execute()
		if err = errors.Join(err, failure); err == nil {
			fmt.Println("Released")
		}
	}()

	for !lease.Status.HasExporterRef() && !lease.Status.Ended {
		if lease, _, err = hub.DeviceLeasesAPI.GetLease(ctx, "lab", name).Wait(30).Execute(); err != nil {
			return err
		}
	}
	if conditions := lease.Status.Conditions; lease.Status.Ended {
		return fmt.Errorf("no device: %s", conditions[len(conditions)-1].GetMessage())
	}
	fmt.Printf("Holding %s\n", lease.Status.ExporterRef.GetName())
	return nil
}
