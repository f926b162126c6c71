package main

import (
	"io"
	"net/rpc"

	"golang.org/x/crypto/argon2"
)

// hashCommand serves a running server of the first release, whose file this program has replaced. That server
// runs its own file to hash passwords, and speaks net/rpc to it until it closes the input.
type hashCommand struct{}

func (hashCommand) Run(c *console) error {
	server := rpc.NewServer()
	if err := server.RegisterName("argon2id", hashService{}); err != nil {
		return err
	}
	server.ServeConn(struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(c.in), c.out})
	return nil
}

type hashService struct{}

// HashJob has the fields that the released server sends. net/rpc needs it exported.
type HashJob struct {
	Password, Salt          []byte
	Passes, MemoryKiB, Size uint32
	Lanes                   uint8
}

func (hashService) Sum(job HashJob, sum *[]byte) error { //nolint:unparam // net/rpc serves only methods of this shape
	*sum = argon2.IDKey(job.Password, job.Salt, job.Passes, job.MemoryKiB, job.Lanes, job.Size)
	return nil
}
