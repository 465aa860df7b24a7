# The compliance pack. Each rule is named for the Security Hub control that it follows.

rule "eks.1" {
  control     = "EKS.1"
  description = "A cluster's endpoint is not public."
  resource    = "aws_eks_cluster"
  severity    = "high"
  fix         = "Turn private access on, see that your clients can reach it, and then turn public access off."
  postcondition {
    condition     = !self.vpc_config[0].endpoint_public_access
    error_message = "Cluster ${self.name} has a public endpoint."
  }
}

rule "eks.2" {
  control     = "EKS.2"
  description = "A cluster runs a Kubernetes version in standard support."
  resource    = "aws_eks_cluster"
  severity    = "high"
  fix         = "Upgrade the control plane one minor version at a time, then its nodes and add-ons."
  postcondition {
    condition     = kubernetes_version(self.version).version_status == "STANDARD_SUPPORT"
    error_message = "Cluster ${self.name} runs Kubernetes ${self.version}, which is out of standard support."
  }
}

rule "eks.8" {
  control     = "EKS.8"
  description = "A cluster keeps its audit log."
  resource    = "aws_eks_cluster"
  severity    = "medium"
  fix         = "Add audit to enabled_cluster_log_types."
  postcondition {
    condition     = contains(self.enabled_cluster_log_types, "audit")
    error_message = "Cluster ${self.name} does not keep its audit log."
  }
}

rule "acm.2" {
  control     = "ACM.2"
  description = "A certificate's RSA key has at least 2,048 bits."
  resource    = "aws_acm_certificate"
  severity    = "high"
  fix         = "Replace the certificate with one whose key has at least 2,048 bits."
  postcondition {
    condition     = self.key_algorithm != "RSA_1024"
    error_message = "Certificate ${self.domain_name} has a 1,024-bit RSA key."
  }
}

rule "ec2.25" {
  control     = "EC2.25"
  description = "A launch template gives no interface a public IP address."
  resource    = "aws_launch_template"
  severity    = "high"
  fix         = "Set associate_public_ip_address to false in a new version."
  postcondition {
    condition     = alltrue([for n in self.network_interfaces : n.associate_public_ip_address != "true"])
    error_message = "Launch template ${self.name} gives instances a public IP address."
  }
}

rule "ec2.170" {
  control     = "EC2.170"
  description = "A launch template requires IMDSv2."
  resource    = "aws_launch_template"
  severity    = "low"
  fix         = "Set http_tokens to required in a new version."
  postcondition {
    condition     = anytrue([for m in self.metadata_options : m.http_tokens == "required" || m.http_endpoint == "disabled"])
    error_message = "Launch template ${self.name} does not require IMDSv2."
  }
}

rule "ec2.181" {
  control     = "EC2.181"
  description = "A launch template encrypts its EBS volumes."
  resource    = "aws_launch_template"
  severity    = "medium"
  fix         = "Set encrypted to true for each volume in a new version."
  postcondition {
    condition     = alltrue([for d in self.block_device_mappings : alltrue([for e in d.ebs : e.encrypted == "true"])])
    error_message = "Launch template ${self.name} has an EBS volume that it does not encrypt."
  }
}
