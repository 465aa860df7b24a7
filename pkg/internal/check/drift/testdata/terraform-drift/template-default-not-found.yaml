# A default version that is not found says nothing while the look-up of the latest one fails.
base: template.yaml
live: {template_versions: {lt-1/$Latest: denied, lt-1/$Default: not-found}}
outcomes: {aws_launch_template.app: gap}
gaps: [template_versions is denied]
healthy:
  live: {template_versions: {lt-1/$Latest: {id: lt-1, number: 1}}}
  outcomes: {aws_launch_template.app: skipped}
  skipped: ["it was found, and then was not"]
