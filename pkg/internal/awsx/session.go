package awsx

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/service/sts"
)

// Session is the caller's identity and the roles that it has assumed.
type Session struct {
	Account, Partition, CallerARN string

	base  aws.Config
	sts   *sts.Client
	mu    sync.Mutex
	roles map[string]aws.Config
}

// Open proves the credentials of cfg and learns whose they are.
func Open(ctx context.Context, cfg aws.Config) (*Session, error) {
	client := sts.NewFromConfig(cfg)
	caller, err := client.GetCallerIdentity(ctx, &sts.GetCallerIdentityInput{})
	if err != nil {
		return nil, fmt.Errorf("no usable AWS credentials (set AWS_PROFILE, or run `aws sso login`): %w", Classify(err))
	}
	parsed, err := arn.Parse(aws.ToString(caller.Arn))
	if err != nil {
		return nil, fmt.Errorf("reading the caller's identity: %w", err)
	}
	return &Session{
		Account: aws.ToString(caller.Account), Partition: parsed.Partition, CallerARN: parsed.String(),
		base: cfg, sts: client, roles: map[string]aws.Config{},
	}, nil
}

// In returns the configuration that reads an account: the caller's own, or that of the named role there.
func (s *Session) In(account, role string) aws.Config {
	if account == s.Account {
		return s.As("")
	}
	return s.As(arn.ARN{Partition: s.Partition, Service: "iam", AccountID: account, Resource: "role/" + role}.String())
}

// As returns the configuration of a role, or the caller's own for "". Each role is assumed once, on first use,
// and all its clients share one set of rate limits.
func (s *Session) As(roleARN string) aws.Config {
	s.mu.Lock()
	defer s.mu.Unlock()
	cfg, ok := s.roles[roleARN]
	if ok {
		return cfg
	}
	cfg = polite(s.base)
	if roleARN != "" {
		// The home region's endpoint gives a token that opt-in regions accept too.
		cfg.Credentials = aws.NewCredentialsCache(stscreds.NewAssumeRoleProvider(s.sts, roleARN, func(o *stscreds.AssumeRoleOptions) {
			o.RoleSessionName, o.Duration = "driftwatch", time.Hour // the most that a chained role allows
		}), func(o *aws.CredentialsCacheOptions) { o.ExpiryWindow = 5 * time.Minute })
	}
	s.roles[roleARN] = cfg
	return cfg
}
