# An old cluster has no security group to displace.
base: managed.yaml
live: {clusters: {prod: {security_group: null}}}
outcomes: {app: not-applicable}
