package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
)

const listPage = 100

// page fetches the lines for a page token, and the token of the next page.
type page func(ctx context.Context, account clusterv1.AccountServiceClient, token string) (lines []string, next string, err error)

// list is listFrom for one of account's lists.
func (a *adminCommand) list(ctx context.Context, c *console, heading, empty string, fetch page) error {
	return a.listFrom(ctx, c, "account", heading, empty, func(ctx context.Context, conn *grpc.ClientConn, token string) ([]string, string, error) {
		return fetch(ctx, clusterv1.NewAccountServiceClient(conn), token)
	})
}

// listFrom prints each page of a list as it arrives, with its columns lined up, or else the sentence for an empty one.
func (a *adminCommand) listFrom(
	ctx context.Context, c *console, role, heading, empty string, fetch func(context.Context, *grpc.ClientConn, string) ([]string, string, error),
) error {
	conn, err := a.Cluster.Connect(role)
	if err != nil {
		return err
	}
	defer conn.Close()
	for token := ""; ; {
		call, cancel := context.WithTimeout(ctx, 30*time.Second)
		lines, next, err := fetch(call, conn, token)
		cancel()
		switch {
		case err != nil:
			return c.conclude("", err)
		case token == "" && len(lines) == 0:
			lines = []string{empty}
		case token == "" && heading != "":
			lines = slices.Insert(lines, 0, heading)
		}
		w := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
		for _, line := range lines {
			fmt.Fprintln(w, line)
		}
		if err := w.Flush(); err != nil || next == "" {
			return err
		}
		token = next
	}
}

// row makes a line of columns that is safe for a terminal.
func row(cells ...string) string {
	for i, cell := range cells {
		cells[i] = cmp.Or(oneLine(cell), "-")
	}
	return strings.Join(cells, "\t")
}
