# The Auto Scaling group launches from the user's own template, whose author is no sign of an edit.
base: managed.yaml
live:
  auto_scaling_groups: {all: [{name: eks-app, template: {id: lt-app, version: "1"}}]}
  template_versions: {lt-app/1: {created_by: role/admin}}
outcomes: {app: judged}
