"""A tour of the API with the generated Python client. docs/clients.md says how to run it."""

import os

import allot_client as allot

configuration = allot.Configuration(host=os.environ["ALLOT_URL"], access_token=os.environ["ALLOT_TOKEN"])
hub = allot.ApiClient(configuration)
rightsizing = allot.RightsizingApi(hub)
policies = allot.PoliciesApi(hub)
leases = allot.DeviceLeasesApi(hub)


def all_workloads():
    token = None
    while True:
        page = rightsizing.list_workloads(limit=10, var_continue=token)
        yield from page.items
        token = page.var_continue
        if token is None:
            return


def read_workloads():
    rows = list(all_workloads())
    print(f"{len(rows)} workloads")
    # The client escapes the slashes in the id.
    workload = rightsizing.get_workload(rows[0].id)
    print(f"{workload.id} could save ${workload.recommendation.monthly_savings_usd.total:.2f} a month")


def update_policy():
    spec = allot.RightsizingPolicySpec(priority=100, selector=allot.PolicySelector(namespaces=["tour"]))
    policy = allot.PolicyInput(type="policy", name="tour", spec=spec, reason="Try the Python client")
    created = policies.create_policy_with_http_info(policy)
    policy_id, etag = created.data.id, created.headers["ETag"]

    policy.spec.priority = 200
    updated = policies.update_policy_with_http_info(policy_id, if_match=etag, policy_input=policy)
    print(f"The policy has priority {updated.data.priority} in version {updated.data.version}")

    try:
        policies.update_policy(policy_id, if_match=etag, policy_input=policy)
    except allot.ApiException as error:
        problem = error.data
        print(f"With the old ETag: {problem.status} {problem.code}")

    reason = allot.ChangeReason(reason="The tour is over")
    policies.delete_policy(policy_id, if_match=updated.headers["ETag"], change_reason=reason)


def hold_a_device():
    spec = allot.LeaseSpec(
        client_ref=allot.LeaseObjectRef(name="ci"),
        selector=allot.LeaseSelector(match_labels={"board": "mock"}),
        duration="10m",
        max_wait="5m",
    )
    lease = leases.create_lease("lab", allot.LeaseInput(spec=spec))
    name = lease.metadata.name
    try:
        while lease.status.exporter_ref is None and not lease.status.ended:
            lease = leases.get_lease("lab", name, wait=30)
        if lease.status.ended:
            raise SystemExit(f"No device: {lease.status.conditions[-1].message}")
        print(f"Holding {lease.status.exporter_ref.name}")
    finally:
        leases.release_lease("lab", name)
    print("Released")


read_workloads()
update_policy()
hold_a_device()
