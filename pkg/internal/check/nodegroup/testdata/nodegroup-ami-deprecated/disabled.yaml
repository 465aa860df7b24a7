# A disabled image is for nodegroup-ami-unavailable to report.
base: self-managed.yaml
live: {images: {ami-al2023: {state: disabled, deprecated_at: -1d}}}
outcomes: {workers: superseded}
