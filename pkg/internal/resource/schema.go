// Package resource says which of Terraform's resource types and attributes driftwatch knows.
// It is the allow-list that keeps a state's secrets out of everything else.
package resource

import "github.com/zclconf/go-cty/cty"

type fields = map[string]cty.Type

var (
	text   = cty.String
	number = cty.Number
	flag   = cty.Bool
	texts  = cty.List(cty.String)
	labels = cty.Map(cty.String)
)

func blocks(f fields) cty.Type { return cty.List(cty.Object(f)) }

func resource(f fields) cty.Type {
	f["id"], f["arn"], f["tags"], f["tags_all"] = text, text, labels, labels
	return cty.Object(f)
}

var (
	templateRef     = blocks(fields{"id": text, "name": text, "version": text})
	attachedVolumes = blocks(fields{"device_name": text, "encrypted": flag, "kms_key_id": text, "volume_id": text, "volume_size": number, "volume_type": text})
	metadataOptions = blocks(fields{"http_endpoint": text, "http_tokens": text, "http_put_response_hop_limit": number})
)

// Types gives the attributes of each type that can also be read live.
var Types = map[string]cty.Type{
	"aws_acm_certificate": resource(fields{
		"domain_name": text, "subject_alternative_names": texts, "key_algorithm": text, "validation_method": text,
		"certificate_authority_arn": text, "status": text, "type": text, "not_before": text, "not_after": text, "renewal_eligibility": text,
		"options":                   blocks(fields{"certificate_transparency_logging_preference": text}),
		"domain_validation_options": blocks(fields{"domain_name": text, "resource_record_name": text}),
	}),
	"aws_eks_cluster": resource(fields{
		"name": text, "version": text, "status": text, "role_arn": text, "enabled_cluster_log_types": texts,
		"vpc_config":     blocks(fields{"endpoint_public_access": flag, "endpoint_private_access": flag, "public_access_cidrs": texts, "subnet_ids": texts}),
		"upgrade_policy": blocks(fields{"support_type": text}), "access_config": blocks(fields{"authentication_mode": text}),
	}),
	"aws_autoscaling_group": cty.Object(fields{
		"id": text, "arn": text, "name": text, "min_size": number, "max_size": number, "desired_capacity": number, "health_check_type": text,
		"availability_zones": texts, "vpc_zone_identifier": texts, "launch_configuration": text, "launch_template": templateRef,
		"tag": blocks(fields{"key": text, "value": text}),
	}),
	"aws_instance": resource(fields{
		"ami": text, "instance_type": text, "instance_state": text, "availability_zone": text, "subnet_id": text, "key_name": text,
		"associate_public_ip_address": flag, "vpc_security_group_ids": texts, "metadata_options": metadataOptions,
		"root_block_device": attachedVolumes, "ebs_block_device": attachedVolumes,
	}),
	"aws_ebs_volume": resource(fields{"availability_zone": text, "encrypted": flag, "kms_key_id": text, "size": number, "type": text}),
	"aws_eks_addon":  resource(fields{"cluster_name": text, "addon_name": text, "addon_version": text, "service_account_role_arn": text}),
	"aws_eks_node_group": resource(fields{
		"cluster_name": text, "node_group_name": text, "node_role_arn": text, "subnet_ids": texts, "status": text,
		"ami_type": text, "version": text, "release_version": text, "capacity_type": text, "instance_types": texts, "disk_size": number,
		"labels": labels, "launch_template": templateRef,
		"taint":          blocks(fields{"key": text, "value": text, "effect": text}),
		"scaling_config": blocks(fields{"min_size": number, "max_size": number, "desired_size": number}),
	}),
	"aws_launch_template": resource(fields{
		"name": text, "default_version": number, "latest_version": number, "image_id": text, "instance_type": text, "key_name": text,
		"vpc_security_group_ids": texts, "metadata_options": metadataOptions,
		// The provider types these two switches as strings, so that they can be left unset.
		"network_interfaces": blocks(fields{"associate_public_ip_address": text, "security_groups": texts}),
		"block_device_mappings": blocks(fields{
			"device_name": text, "ebs": blocks(fields{"encrypted": text, "volume_size": number, "volume_type": text}),
		}),
	}),
}

// helpers gives the attributes of the types that are only read from Terraform, to date a provider or to explain a finding.
var helpers = map[string]cty.Type{
	"aws_route53_zone":   cty.Object(fields{"name": text, "vpc_id": text}),
	"aws_route53_record": cty.Object(fields{"name": text}),
}

var kubernetesObject = cty.Object(fields{"id": text})
