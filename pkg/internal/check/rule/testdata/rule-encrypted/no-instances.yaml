# With no instance, the volumes are not listed.
live: {instances: {all: []}}
