# One instance's volume is missing from the listing of volumes. The other, which is alike but for that, is passed.
live:
  instances:
    all: [{id: i-1, volumes: {b: vol-1}}, {id: i-2, volumes: {b: vol-new}}]
  volumes:
    all: [{id: vol-1, encrypted: true}]
outcomes: {i-1: judged, i-2: gap}
gaps: [is out of sight]
