package account_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const (
	stranger = accountv1.Relation_RELATION_UNSPECIFIED
	friend   = accountv1.Relation_RELATION_FRIEND
	incoming = accountv1.Relation_RELATION_INCOMING_REQUEST
	outgoing = accountv1.Relation_RELATION_OUTGOING_REQUEST
	blocked  = accountv1.Relation_RELATION_BLOCKED
)

func (s *server) try(verb string, caller, other login) (err error) {
	switch verb {
	case "add":
		_, err = s.AddFriend(caller.ctx, &accountv1.AddFriendRequest{UserId: other.id})
	case "remove":
		_, err = s.RemoveFriend(caller.ctx, &accountv1.RemoveFriendRequest{UserId: other.id})
	case "block":
		_, err = s.BlockUser(caller.ctx, &accountv1.BlockUserRequest{UserId: other.id})
	case "unblock":
		_, err = s.UnblockUser(caller.ctx, &accountv1.UnblockUserRequest{UserId: other.id})
	default:
		panic(verb)
	}
	return err
}

func (s *server) do(verb string, caller, other login) {
	s.t.Helper()
	require.NoError(s.t, s.try(verb, caller, other))
}

func (s *server) relation(caller, other login) accountv1.Relation {
	s.t.Helper()
	found, err := s.GetUser(caller.ctx, &accountv1.GetUserRequest{UserId: other.id})
	require.NoError(s.t, err)
	return found.GetRelation()
}

func TestRelations(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		for story, want := range map[string][2]accountv1.Relation{
			"a add":                         {outgoing, incoming},
			"a add, b add":                  {friend, friend},
			"a add, b remove":               {stranger, stranger},
			"a add, a remove":               {stranger, stranger},
			"a add, b add, b remove":        {stranger, stranger},
			"a add, b add, a unblock":       {friend, friend},
			"a add, b add, a block":         {blocked, stranger},
			"a add, b block, b unblock":     {stranger, stranger},
			"a block, a remove, b remove":   {blocked, stranger},
			"a block, b add":                {blocked, outgoing},
			"a block, b add, a block":       {blocked, outgoing},
			"a block, b add, a unblock":     {incoming, outgoing},
			"a block, b block, a unblock":   {stranger, blocked},
			"a block, b unblock":            {blocked, stranger},
			"a block, a unblock, a add":     {outgoing, incoming},
			"a add, b remove, a add, b add": {friend, friend},
			"a add, a remove, b add":        {incoming, outgoing},
		} {
			a, b := s.register(ids.New()), s.register(ids.New())
			for step := range strings.SplitSeq(story, ", ") {
				words := strings.Fields(step)
				for range 2 { // a double click
					if words[0] == "a" {
						s.do(words[1], a, b)
					} else {
						s.do(words[1], b, a)
					}
				}
			}
			require.Equal(t, want, [2]accountv1.Relation{s.relation(a, b), s.relation(b, a)}, story)
		}
	})
}

func TestRefusedRelations(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana, bea := s.register("ana"), s.register("bea")
		for _, verb := range []string{"add", "remove", "block", "unblock"} {
			apptest.Refused(t, s.try(verb, ana, ana), refusal.BadRequest)
			for _, id := range []string{"", "\x00", ids.New()} {
				apptest.Refused(t, s.try(verb, ana, login{id: id}), refusal.NoSuchUser)
			}
		}
		s.do("block", ana, bea)
		apptest.Refused(t, s.try("add", ana, bea), refusal.UserBlocked)
		_, err := s.ListContacts(ana.ctx, &accountv1.ListContactsRequest{Relation: 99})
		apptest.Refused(t, err, refusal.BadRequest)
	})
}

func TestPeopleWhoAddEachOtherAtOnceAreFriends(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		var people [16]login
		for i := range people {
			people[i] = s.register(fmt.Sprint("user", i))
		}
		require.Equal(t, map[string]int{"OK": 16}, atOnce(16, func(i int) error { return s.try("add", people[i], people[i^1]) }))
		for i := range people {
			require.Equal(t, friend, s.relation(people[i], people[i^1]))
		}
	})
}

func TestListContacts(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		me, eva, ana, dan, bea, gus := s.register("me"), s.register("Eva"), s.register("ana"), s.register("dan"), s.register("Bea"), s.register("gus")
		s.do("add", me, eva)
		s.do("add", eva, me)
		s.do("add", ana, me)
		s.do("add", me, dan)
		s.do("block", me, bea)
		s.do("block", gus, me)
		for relation, want := range map[accountv1.Relation][]string{
			stranger: {"ana", "Bea", "dan", "Eva"}, friend: {"Eva"}, incoming: {"ana"}, outgoing: {"dan"}, blocked: {"Bea"},
		} {
			var names []string
			for request := (&accountv1.ListContactsRequest{Relation: relation, PageSize: 3}); ; {
				page, err := s.ListContacts(me.ctx, request)
				require.NoError(t, err)
				for _, c := range page.GetContacts() {
					names = append(names, c.GetUser().GetUsername())
					require.Equal(t, s.relation(me, login{id: c.GetUser().GetId()}), c.GetRelation())
				}
				if request.PageToken = page.GetNextPageToken(); request.GetPageToken() == "" {
					break
				}
			}
			require.Equal(t, want, names)
		}
		relations, err := s.cluster().GetRelations(t.Context(), &clusterv1.GetRelationsRequest{UserId: me.id})
		require.NoError(t, err)
		require.Equal(t, [][]string{{eva.id}, {bea.id}, {gus.id}},
			[][]string{relations.GetFriendIds(), relations.GetBlockedIds(), relations.GetBlockerIds()})
	})
}

func TestListsOfContactsAreBounded(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		s.exec(`
			WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 500)
			INSERT INTO users (id, username, name_key, password_hash, create_time)
			SELECT 'extra' || i, '', CAST(CAST(i AS TEXT) AS BYTEA), '', i FROM n`)
		withContacts := func(name string, relation accountv1.Relation, count int) login {
			l := s.register(name)
			s.exec(`INSERT INTO contacts SELECT $1, id, $2 FROM users WHERE create_time <= $3`, l.id, int64(relation), count)
			return l
		}
		ana, bea := s.register("ana"), s.register("bea")
		friendly, sought, shy := withContacts("friendly", friend, 499), withContacts("sought", incoming, 199), withContacts("shy", blocked, 499)

		s.do("add", friendly, ana)
		apptest.Refused(t, s.try("add", friendly, bea), refusal.TooManyContacts)
		s.do("add", ana, friendly)
		s.do("add", bea, friendly)
		apptest.Refused(t, s.try("add", friendly, bea), refusal.TooManyContacts)

		s.do("add", ana, sought)
		apptest.Refused(t, s.try("add", bea, sought), refusal.TooManyContacts)
		s.do("add", sought, bea)

		s.do("block", shy, ana)
		apptest.Refused(t, s.try("block", shy, bea), refusal.TooManyContacts)
	})
}
