# The default is moved by hand. The image comes from SSM, and is meant to move.
base: template.yaml
live: {template_versions: {lt-1/$Latest: {number: 2}, lt-1/$Default: {number: 2}}}
state: {resources: {aws_launch_template.app: {attributes: {latest_version: 2, image_id: "resolve:ssm:/images/app"}}}}
want:
  - subject: aws_launch_template.app
    cause: changed
    severity: medium
    confidence: confirmed
    says: ["outside Terraform: default_version."]
healthy:
  live: {template_versions: {lt-1/$Default: {number: 1}}}
