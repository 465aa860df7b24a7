# A folder declares the input, and nothing gives it a value.
files:
  main.tf: variable "stage" {}
outcomes: {var.stage: gap}
gaps: [is out of sight]
