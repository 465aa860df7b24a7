# A cluster that is being deleted is neither passed nor gone.
base: cluster.yaml
live: {clusters: {prod: {public_access: true, status: DELETING}}}
listing: skipped
skipped: [cluster prod is being deleted]
