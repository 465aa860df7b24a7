AWSTemplateFormatVersion: "2010-09-09"
Description: Forwards EKS add-on and ACM health events to driftwatch. Deploy it as a StackSet in every region that is scanned.

Parameters:
  EventBusArn:
    Type: String
    AllowedPattern: ^arn:aws[a-z-]*:events:[a-z0-9-]+:\d{12}:event-bus/.+$
    Description: The driftwatch stack's EventBusArn output.

Resources:
  Rule:
    Type: AWS::Events::Rule
    Properties:
      EventPattern:
        source: [aws.eks, aws.acm]
        detail-type:
          - EKS Addon Health Degraded
          - EKS Addon Health Restored
          - ACM Certificate Approaching Expiration
          - ACM Certificate Renewal Action Required
          - ACM Certificate Expired
          - ACM Certificate Available
          - ACM Certificate Revoked
      Targets: [{ Id: driftwatch, Arn: !Ref EventBusArn, RoleArn: !GetAtt Role.Arn }]
  Role:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{ Effect: Allow, Principal: { Service: events.amazonaws.com }, Action: "sts:AssumeRole" }]
      Policies:
        - PolicyName: forward
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - { Effect: Allow, Action: ["events:PutEvents"], Resource: !Ref EventBusArn }
