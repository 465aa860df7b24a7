# EKS's template was edited to another image than the user's. Failing to read it must not blame the user's.
base: custom.yaml
live: {template_versions: {lt-app/1: {image_id: ami-al2}}}
outcomes: {app: judged}
