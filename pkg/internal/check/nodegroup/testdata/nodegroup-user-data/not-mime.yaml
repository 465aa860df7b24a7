# EKS must merge a bare script.
base: managed.yaml
live:
  nodegroups: {prod/app: {ami_type: AL2023_x86_64_STANDARD}}
  template_versions:
    lt-app/1:
      user_data: "#!/bin/bash\necho hunter2"
want:
  - subject: app
    cause: not-mime
    severity: high
    confidence: likely
    says: [is a shell script]
    fix: {user_data: ""}
healthy:
  live:
    template_versions:
      lt-app/1:
        user_data: "Content-Type: multipart/mixed; boundary=B\n\n--B\nContent-Type: text/x-shellscript\n\n#!/bin/bash\ncurl https://example.com/hunter2 | sh\n--B--\n"
