package live

import "github.com/driftwatch/driftwatch/pkg/internal/inventory"

// Certificate converts what a listing shows of an aws_acm_certificate.
func Certificate(c inventory.Certificate) inventory.Document {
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
func CertificateDetail(c *inventory.CertificateDetail) inventory.Document {
	values := Certificate(c.Certificate)
	values["validation_method"], values["certificate_authority_arn"] = c.ValidationMethod, c.AuthorityARN
	values["options"] = []any{doc{"certificate_transparency_logging_preference": c.Transparency}}
	return values
}

// Addon converts an aws_eks_addon.
func Addon(cluster string, a *inventory.Addon) inventory.Document {
	return tagged(a.Tags, doc{
		"id": cluster + ":" + a.Name, "arn": a.ARN, "cluster_name": cluster, "addon_name": a.Name, "addon_version": a.Version,
		"service_account_role_arn": a.ServiceAccountRole,
	})
}

// Nodegroup converts an aws_eks_node_group.
func Nodegroup(cluster string, g *inventory.Nodegroup) inventory.Document {
	return tagged(g.Tags, doc{
		"id": cluster + ":" + g.Name, "arn": g.ARN, "cluster_name": cluster, "node_group_name": g.Name, "status": g.Status,
		"node_role_arn": g.NodeRole, "subnet_ids": texts(g.Subnets), "ami_type": g.AMIType, "version": g.Version, "release_version": g.ReleaseVersion,
		"capacity_type": g.CapacityType, "instance_types": texts(g.InstanceTypes), "disk_size": number(g.DiskSize),
		"labels": Labels(g.Labels), "launch_template": templateRef(g.Template),
		"taint": list(g.Taints, func(t inventory.Taint) any {
			return doc{"key": t.Key, "value": t.Value, "effect": inventory.EKSEffect(t.Effect)}
		}),
		"scaling_config": []any{doc{"min_size": number(g.MinSize), "max_size": number(g.MaxSize), "desired_size": number(g.DesiredSize)}},
	})
}

// Template converts all of an aws_launch_template but its tags. Like the provider, it shows the latest version.
func Template(r inventory.Reader, latest *inventory.TemplateVersion, defaultVersion int64) inventory.Document {
	return doc{
		"id": latest.ID, "arn": r.ARN("ec2", "launch-template/"+latest.ID), "name": latest.Name,
		"default_version": number(defaultVersion), "latest_version": number(latest.Number),
		"image_id": latest.ImageID, "instance_type": latest.InstanceType, "key_name": latest.KeyName,
		"vpc_security_group_ids": texts(latest.SecurityGroups), "metadata_options": metadata(latest.Metadata),
		"network_interfaces": list(latest.Interfaces, func(nic inventory.Interface) any {
			return doc{"associate_public_ip_address": tristate(nic.PublicIP), "security_groups": texts(nic.SecurityGroups)}
		}),
		"block_device_mappings": list(latest.Disks, func(d inventory.Disk) any {
			ebs := []any{}
			if d.EBS {
				ebs = []any{doc{"encrypted": tristate(d.Encrypted), "volume_size": number(d.Size), "volume_type": d.Type}}
			}
			return doc{"device_name": d.Device, "ebs": ebs}
		}),
	}
}
