package live

import (
	"maps"
	"slices"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/declared"
	"github.com/driftwatch/driftwatch/pkg/internal/inventory"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
	"github.com/driftwatch/driftwatch/pkg/internal/taint"
)

// Certificate converts what a listing shows of an aws_acm_certificate.
func Certificate(c resource.Certificate) addonconfig.Document {
	eligibility := "INELIGIBLE"
	if c.Renewable {
		eligibility = "ELIGIBLE"
	}
	return doc{
		"id": c.ARN, "arn": c.ARN, "domain_name": c.Domain, "subject_alternative_names": texts(c.Names), "key_algorithm": c.KeyAlgorithm,
		"status": c.Status, "type": c.Type, "renewal_eligibility": eligibility, "not_before": timestamp(c.NotBefore), "not_after": timestamp(c.NotAfter),
	}
}

// CertificateDetail converts all of an aws_acm_certificate but its tags.
func CertificateDetail(c *resource.CertificateDetail) addonconfig.Document {
	values := Certificate(c.Certificate)
	values["validation_method"], values["certificate_authority_arn"] = c.ValidationMethod, c.AuthorityARN
	values["options"] = []any{doc{"certificate_transparency_logging_preference": c.Transparency}}
	return values
}

// Addon converts an aws_eks_addon.
func Addon(cluster string, a *resource.Addon) addonconfig.Document {
	return Tagged(a.Tags, doc{
		"id": cluster + ":" + a.Name, "arn": a.ARN, "cluster_name": cluster, "addon_name": a.Name, "addon_version": a.Version,
		"service_account_role_arn": a.ServiceAccountRole,
	})
}

// Nodegroup converts an aws_eks_node_group.
func Nodegroup(cluster string, g *resource.Nodegroup) addonconfig.Document {
	return Tagged(g.Tags, doc{
		"id": cluster + ":" + g.Name, "arn": g.ARN, "cluster_name": cluster, "node_group_name": g.Name, "status": g.Status,
		"node_role_arn": g.NodeRole, "subnet_ids": texts(g.Subnets), "ami_type": g.AMIType, "version": g.Version, "release_version": g.ReleaseVersion,
		"capacity_type": g.CapacityType, "instance_types": texts(g.InstanceTypes), "disk_size": number(g.DiskSize),
		"labels": stringMap(g.Labels), "launch_template": templateRef(g.Template),
		"taint": list(g.Taints, func(t taint.Taint) any {
			return doc{"key": t.Key, "value": t.Value, "effect": taint.EKSEffect(t.Effect)}
		}),
		"scaling_config": []any{doc{"min_size": number(g.MinSize), "max_size": number(g.MaxSize), "desired_size": number(g.DesiredSize)}},
	})
}

// Template converts all of an aws_launch_template but its tags. Like the provider, it shows the latest version.
func Template(r inventory.Reader, latest *resource.TemplateVersion, defaultVersion int64) addonconfig.Document {
	return doc{
		"id": latest.ID, "arn": r.ARN("ec2", "launch-template/"+latest.ID), "name": latest.Name,
		"default_version": number(defaultVersion), "latest_version": number(latest.Number),
		"image_id": latest.ImageID, "instance_type": latest.InstanceType, "key_name": latest.KeyName,
		"vpc_security_group_ids": texts(latest.SecurityGroups), "metadata_options": metadata(latest.Metadata),
		"network_interfaces": list(latest.Interfaces, func(nic resource.Interface) any {
			return doc{"associate_public_ip_address": tristate(nic.PublicIP), "security_groups": texts(nic.SecurityGroups)}
		}),
		"block_device_mappings": list(latest.Disks, func(d resource.Disk) any {
			ebs := []any{}
			if d.EBS {
				ebs = []any{doc{"encrypted": tristate(d.Encrypted), "volume_size": number(d.Size), "volume_type": d.Type}}
			}
			return doc{"device_name": d.Device, "ebs": ebs}
		}),
	}
}

// Cluster converts an aws_eks_cluster.
func Cluster(c *resource.Cluster) addonconfig.Document {
	return Tagged(c.Tags, doc{
		"id": c.Name, "arn": c.ARN, "name": c.Name, "version": c.Version, "status": c.Status, "role_arn": c.Role, "enabled_cluster_log_types": texts(c.Logs),
		"vpc_config": []any{doc{
			"endpoint_public_access": c.PublicAccess, "endpoint_private_access": c.PrivateAccess, "public_access_cidrs": texts(c.PublicCIDRs), "subnet_ids": texts(c.Subnets),
		}},
		"upgrade_policy": []any{doc{"support_type": c.SupportType}}, "access_config": []any{doc{"authentication_mode": c.AuthenticationMode}},
	})
}

// AutoScalingGroup converts an aws_autoscaling_group.
func AutoScalingGroup(g *resource.AutoScalingGroup) addonconfig.Document {
	template := g.Template
	if g.Mixed { // the provider has that one under mixed_instances_policy
		template = nil
	}
	return doc{
		"id": g.Name, "arn": g.ARN, "name": g.Name, "min_size": number(g.MinSize), "max_size": number(g.MaxSize), "desired_capacity": number(g.DesiredSize),
		"health_check_type": g.HealthCheck, "availability_zones": texts(g.Zones), "vpc_zone_identifier": texts(g.Subnets),
		"launch_configuration": g.LaunchConfiguration, "launch_template": templateRef(template),
		"tag": list(slices.Sorted(maps.Keys(g.Tags)), func(key string) any { return doc{"key": key, "value": g.Tags[key]} }),
	}
}

// Instance converts an aws_instance. Of a volume that is not among volumes, only the id and the device are known.
func Instance(r inventory.Reader, in resource.Instance, volumes map[string]resource.Volume) addonconfig.Document {
	root, others := []any{}, []any{}
	for _, device := range slices.Sorted(maps.Keys(in.Volumes)) {
		const unknown = declared.LegacyUnknown
		attached := doc{"device_name": device, "volume_id": in.Volumes[device], "encrypted": unknown, "kms_key_id": unknown, "volume_size": unknown, "volume_type": unknown}
		if v, found := volumes[in.Volumes[device]]; found {
			attached["encrypted"], attached["kms_key_id"], attached["volume_size"], attached["volume_type"] = v.Encrypted, v.KMSKey, number(v.Size), v.Type
		}
		if device == in.RootDevice {
			root = append(root, attached)
		} else {
			others = append(others, attached)
		}
	}
	return Tagged(in.Tags, doc{
		"id": in.ID, "arn": r.ARN("ec2", "instance/"+in.ID), "ami": in.Image, "instance_type": in.Type, "instance_state": in.State,
		"availability_zone": in.Zone, "subnet_id": in.Subnet, "key_name": in.KeyName, "associate_public_ip_address": in.PublicIP,
		"vpc_security_group_ids": texts(in.SecurityGroups), "metadata_options": metadata(in.Metadata), "root_block_device": root, "ebs_block_device": others,
	})
}

// Volume converts an aws_ebs_volume.
func Volume(r inventory.Reader, v resource.Volume) addonconfig.Document {
	return Tagged(v.Tags, doc{
		"id": v.ID, "arn": r.ARN("ec2", "volume/"+v.ID), "availability_zone": v.Zone, "encrypted": v.Encrypted, "kms_key_id": v.KMSKey, "size": number(v.Size), "type": v.Type,
	})
}
