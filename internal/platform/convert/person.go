package convert

import (
	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// Person returns a user as others are shown them.
func Person(id string, user *clusterv1.User) *lobbyv1.Person {
	return &lobbyv1.Person{UserId: id, Name: user.GetUsername(), Guest: user.GetGuest(), Program: user.GetProgram()}
}
