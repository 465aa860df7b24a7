# An image read from an SSM data source is sensitive. That matters only once there is a version that the state lacks.
base: template.yaml
live: {template_versions: {lt-1/$Latest: {number: 2}}}
state:
  resources:
    aws_launch_template.app:
      attributes: {image_id: hunter2}
      sensitive_attributes: [[{type: get_attr, value: image_id}]]
outcomes: {aws_launch_template.app: skipped}
skipped: ["sensitive: image_id"]
healthy:
  live: {template_versions: {lt-1/$Latest: {number: 1}}}
  outcomes: {aws_launch_template.app: judged}
