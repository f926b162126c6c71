package play

import (
	"errors"
	"fmt"

	"google.golang.org/grpc/status"

	"github.com/corazones-online/corazones/pkg/client"
)

func unreachable(target string, err error) error {
	return fmt.Errorf("cannot reach a server at %s: check that --target is its gRPC port, and whether it needs --tls or --tls=false (%s)",
		target, status.Convert(err).Message())
}

// explain turns a refusal into a sentence, in the words of the command where those help more than the server's.
func explain(err error) error {
	switch reason := client.Reason(err); reason {
	case "BAD_TOKEN":
		return errors.New("the server refuses the token in --token-file: it is wrong, revoked or for another server; make a new API token")
	case "TOKEN_EXPIRED":
		return errors.New("the access token in --token-file has expired: use an API token, which lasts until it is revoked")
	case "NO_PROGRAMS":
		return errors.New("that table takes no programs: ask its host to open one that allows them")
	case "ALREADY_SEATED":
		return fmt.Errorf("the account is in another game: go on with that one by --table %s", client.Metadata(err)["table_id"])
	case "":
		if s, ok := status.FromError(err); ok && err != nil {
			return fmt.Errorf("a call to the server failed: %s", s.Message())
		}
		return err
	default:
		return fmt.Errorf("the server says %s: %s", reason, status.Convert(err).Message())
	}
}
