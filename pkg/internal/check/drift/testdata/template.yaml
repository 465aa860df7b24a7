# A launch template that is as its state has it. Terraform writes 0 and "" for what was left out.
live:
  template_versions:
    lt-1/$Latest:
      id: lt-1
      name: app
      number: 1
      image_id: ami-1
      instance_type: m5.large
      metadata: {tokens: required}
      interfaces: [{public_ip: false, security_groups: [sg-1]}]
      disks: [{device: /dev/xvda, ebs: true, type: gp3}]
    lt-1/$Default: {id: lt-1, name: app, number: 1}
  template_tags:
    lt-1: {team: web}
state:
  resources:
    aws_launch_template.app:
      attributes:
        arn: "arn:aws:ec2:us-east-1:111122223333:launch-template/lt-1"
        default_version: 1
        latest_version: 1
        image_id: ami-1
        instance_type: m5.large
        key_name: ""
        vpc_security_group_ids: []
        metadata_options: [{http_endpoint: "", http_tokens: required, http_put_response_hop_limit: 0}]
        network_interfaces: [{associate_public_ip_address: "false", security_groups: [sg-1]}]
        block_device_mappings: [{device_name: /dev/xvda, ebs: [{encrypted: "", volume_size: 0, volume_type: gp3}]}]
        user_data: ""
        tags_all: {team: web}
