# EKS does not list the cluster's version, so nothing is known of its support.
base: cluster.yaml
live: {cluster_versions: {all: [{version: "1.34", status: STANDARD_SUPPORT}]}}
outcomes: {prod: gap}
gaps: ['kubernetes_version("1.35") finds nothing']
