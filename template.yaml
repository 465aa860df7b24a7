AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: driftwatch scans an organization on a schedule and tells Slack what is broken.

Parameters:
  Schedule:
    Type: String
    Default: rate(1 hour)
  MemberRoleName:
    Type: String
    Default: driftwatch-reader
  SlackWebhookSecret:
    Type: String
    Default: driftwatch/slack
    Description: The name of the Secrets Manager secret that holds the incoming webhook's URL.

  SubnetIds:
    Type: CommaDelimitedList
    Default: ""
    Description: Subnets for the scan function, to reach private cluster endpoints. They need a route to AWS's APIs.
  SecurityGroupIds:
    Type: CommaDelimitedList
    Default: ""

Conditions:
  InVpc: !Not [!Equals [!Join ["", !Ref SubnetIds], ""]]

Globals:
  Function:
    Runtime: provided.al2023
    Architectures: [arm64]
    Handler: bootstrap
    MemorySize: 256
    Timeout: 300

Resources:
  JobQueue:
    Type: AWS::SQS::Queue
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties: { VisibilityTimeout: 1800, MessageRetentionPeriod: 86400, SqsManagedSseEnabled: true }
  SlackQueue:
    Type: AWS::SQS::Queue
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties: { VisibilityTimeout: 1800, MessageRetentionPeriod: 86400, SqsManagedSseEnabled: true }
  SlackQueuePolicy:
    Type: AWS::SQS::QueuePolicy
    Properties:
      Queues: [!Ref SlackQueue]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: { Service: sns.amazonaws.com }
            Action: sqs:SendMessage
            Resource: !GetAtt SlackQueue.Arn
            Condition: { ArnEquals: { "aws:SourceArn": !Ref Topic } }
  Topic:
    Type: AWS::SNS::Topic
  SlackSubscription:
    Type: AWS::SNS::Subscription
    Properties: { TopicArn: !Ref Topic, Protocol: sqs, Endpoint: !GetAtt SlackQueue.Arn, RawMessageDelivery: true }

  DispatchFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: build/dispatch/
      Environment: { Variables: { DRIFTWATCH_ACCOUNT_QUEUE_URL: !Ref JobQueue } }
      Policies:
        - SQSSendMessagePolicy: { QueueName: !GetAtt JobQueue.QueueName }
        - Statement: [{ Effect: Allow, Action: ["organizations:ListAccounts", "s3:ListBucket"], Resource: "*" }]
      Events:
        Schedule:
          Type: ScheduleV2
          Properties: { ScheduleExpression: !Ref Schedule, Input: '{"trigger": "schedule"}' }
  ScanFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: build/scan/
      VpcConfig: !If [InVpc, { SubnetIds: !Ref SubnetIds, SecurityGroupIds: !Ref SecurityGroupIds }, !Ref AWS::NoValue]
      Environment: { Variables: { DRIFTWATCH_TOPIC_ARN: !Ref Topic } }
      Policies:
        - SNSPublishMessagePolicy: { TopicName: !GetAtt Topic.TopicName }
        - Statement:
            - Effect: Allow
              Action: sts:AssumeRole
              Resource: !Sub arn:${AWS::Partition}:iam::*:role/${MemberRoleName}
            - Effect: Allow
              Action: ["eks:List*", "eks:Describe*", "acm:List*", "acm:DescribeCertificate", "ec2:DescribeRegions", "ec2:DescribeImages", "ec2:DescribeLaunchTemplate*", "ec2:DescribeInstances", "autoscaling:Describe*", "ssm:GetParameters"]
              Resource: "*"
      Events:
        Jobs: { Type: SQS, Properties: { Queue: !GetAtt JobQueue.Arn, BatchSize: 1 } }
  SlackFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: build/slack/
      Environment: { Variables: { DRIFTWATCH_WEBHOOK_SECRET: !Ref SlackWebhookSecret } }
      Policies:
        - AWSSecretsManagerGetSecretValuePolicy:
            SecretArn: !Sub arn:${AWS::Partition}:secretsmanager:${AWS::Region}:${AWS::AccountId}:secret:${SlackWebhookSecret}-*
      Events:
        Digests: { Type: SQS, Properties: { Queue: !GetAtt SlackQueue.Arn } }
