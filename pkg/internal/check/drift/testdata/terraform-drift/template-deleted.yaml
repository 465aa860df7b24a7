# The template was deleted by hand.
base: template.yaml
live: {template_versions: {lt-1/$Latest: not-found, lt-1/$Default: not-found}}
want:
  - subject: aws_launch_template.app
    cause: deleted
    severity: medium
    confidence: confirmed
healthy:
  live: {template_versions: {lt-1/$Latest: {id: lt-1, number: 1}, lt-1/$Default: {id: lt-1, number: 1}}}
