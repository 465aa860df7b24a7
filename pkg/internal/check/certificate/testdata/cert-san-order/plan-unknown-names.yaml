# The plan replaces it, and does not show whether order is why.
base: plan.yaml
plan:
  resource_changes:
    aws_acm_certificate.api:
      change:
        after: {subject_alternative_names: null}
        after_unknown: {subject_alternative_names: true}
        replace_paths: [[subject_alternative_names]]
outcomes: {aws_acm_certificate.api: skipped}
skipped: ["the names of aws_acm_certificate.api are sensitive, or not known until apply"]
