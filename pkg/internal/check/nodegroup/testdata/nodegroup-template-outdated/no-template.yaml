# A group with no template has none to be behind on.
base: managed.yaml
live: {nodegroups: {prod/app: {template: null}}}
outcomes: {app: not-applicable}
