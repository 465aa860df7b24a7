# The template names an image whose deprecation date has passed.
base: self-managed.yaml
live: {template_versions: {lt-own/1: {image_id: ami-old}}}
want:
  - subject: workers
    severity: medium
    confidence: confirmed
    says: [deprecated since 2026-06-01]
    fix:
      summary: Set the image to a current one. Do it in a new version of launch template workers, then update the group to that version.
healthy:
  live: {template_versions: {lt-own/1: {image_id: ami-al2023}}}
