# try() hides that an image has no date, and must not hide that it could not be read.
live:
  instances: {all: [{id: i-1, image: ami-old}, {id: i-2, image: ami-own}, {id: i-3}]}
  images:
    ami-old: {name: old, created_at: -800d, deprecated_at: -70d}
    ami-own: {name: own}
want:
  - subject: i-1
    severity: medium
    confidence: confirmed
    says: [The image old is deprecated.]
outcomes: {i-2: judged, i-3: judged}
healthy:
  live: {images: {ami-old: {deprecated_at: 70d}}}
