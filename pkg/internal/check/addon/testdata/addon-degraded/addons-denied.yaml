# A cluster's add-ons cannot be listed, so none that is missing has been deleted.
base: cluster.yaml
live:
  addon_names: {prod: denied}
listing: gap
gaps: [addon_names]
