# A Windows image is 100 days old.
base: nodegroup-ami-deprecated/windows-90-days.yaml
live: {images: {ami-al2023: {created_at: -100d}}}
want:
  - subject: app
    cause: windows-expiring
    severity: high
    confidence: likely
healthy:
  live: {images: {ami-al2023: {created_at: -10d}}}
