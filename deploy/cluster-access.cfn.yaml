AWSTemplateFormatVersion: "2010-09-09"
Description: Lets driftwatch sign in to one EKS cluster as the group driftwatch. cluster-rbac.yaml says what that group may read.

Parameters:
  ClusterName:
    Type: String
    MinLength: 1
    Description: A cluster in this account and region, with authentication mode API or API_AND_CONFIG_MAP.
  PrincipalArn:
    Type: String
    AllowedPattern: ^arn:aws[a-z-]*:iam::\d{12}:(role|user)/.+$
    ConstraintDescription: must be the ARN of an IAM role or user
    Description: The IAM role that driftwatch scans this account with.

Resources:
  # No access policy is attached: AmazonEKSViewPolicy leaves out nodes, and AmazonEKSAdminViewPolicy includes Secrets.
  AccessEntry:
    Type: AWS::EKS::AccessEntry
    Properties:
      ClusterName: !Ref ClusterName
      PrincipalArn: !Ref PrincipalArn
      Type: STANDARD
      KubernetesGroups: [driftwatch]
