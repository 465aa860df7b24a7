# An active group on a team's own image has nodes that joined, with no user data.
base: custom.yaml
live: {template_versions: {lt-app/1: {user_data: ""}, lt-eks/2: {image_id: ami-golden}}}
outcomes: {app: judged}
