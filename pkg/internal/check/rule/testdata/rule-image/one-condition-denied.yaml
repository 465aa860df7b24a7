# The condition whose look-up fails makes no finding. The other still does, beside the gap.
live:
  instances: {all: [{id: i-1, image: ami-1, key_name: ops}, {id: i-2, image: ami-1}]}
  images: {ami-1: denied}
want:
  - subject: i-1
    severity: medium
    confidence: confirmed
    says: [It has the key ops.]
    lacks: [deprecated]
outcomes: {i-1: gap, i-2: gap}
gaps: [images is denied]
healthy:
  live:
    instances: {all: [{id: i-1, image: ami-1}]}
    images: {ami-1: {name: own}}
