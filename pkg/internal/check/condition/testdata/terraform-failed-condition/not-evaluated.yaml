# A plan cannot evaluate a postcondition until the apply, and another condition is itself in error.
plan:
  checks:
    - address: {to_display: terraform_data.disk}
      status: error
      instances:
        - {address: {to_display: 'terraform_data.disk[0]'}, status: unknown}
        - {address: {to_display: 'terraform_data.disk[1]'}, status: error}
        - {address: {to_display: 'terraform_data.disk[2]'}, status: pass}
outcomes: {'terraform_data.disk[0]': skipped, 'terraform_data.disk[1]': skipped, 'terraform_data.disk[2]': judged}
skipped: [not evaluated every condition of terraform_data.disk]
