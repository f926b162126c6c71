package api_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

// kinds is a set of the kinds of caller.
type kinds int

const (
	nobody   kinds = 1 << iota // has no token
	badToken                   // has a forged one, or one whose session has ended
	guest
	program  // with the access token of a login
	apiToken // a moderator's, so that the token alone is what is refused
	person
	moderator

	none       kinds = 0
	withLogin        = program | person | moderator
	registered       = withLogin | apiToken
	users            = registered | guest
	everybody        = users | nobody | badToken
)

// rule is who may make a call, and a request that is refused for nothing else first.
type rule struct {
	may     kinds
	request string
}

// onAnOpenServer says who may make each public call. A name may go on to say what the request is about.
var onAnOpenServer = map[string]rule{
	"Register": {everybody, `{"username": "taken", "password": "two of clubs"}`}, "CreateGuest": {may: everybody},
	"Login": {may: everybody}, "RecoverAccount": {may: everybody}, "Refresh": {everybody, `{"refreshToken": "REFRESH"}`},
	"GetServer": {may: users | nobody},
	"GetGame":   {users | nobody, `{"tableId": "SHARED"}`}, "GetGame that is not public": {may: users},

	"GetReview": {users | nobody, `{"tableId": "SHARED", "seat": 1}`}, "GetReview that is not public": {may: users},
	"WatchReview": {users | nobody, `{"tableId": "SHARED", "seat": 1}`}, "WatchReview that is not public": {may: users},
	"TryMove": {users | nobody, `{"tableId": "SHARED", "seat": 1}`}, "TryMove that is not public": {may: users},

	"GetUser": {may: users}, "GetAccount": {may: users}, "SearchUsers": {may: users}, "ReportUser": {may: users},
	"ListApiTokens": {may: users}, "RevokeApiToken": {may: users},
	"RemoveFriend": {may: users}, "BlockUser": {may: users}, "UnblockUser": {may: users}, "ListContacts": {may: users},
	"AddFriend": {may: registered},
	"Logout":    {may: withLogin | guest}, "ListSessions": {may: withLogin | guest}, "EndSession": {may: withLogin | guest},
	"ExportAccount": {may: withLogin | guest}, "DeleteAccount": {may: withLogin | guest},
	"ChangePassword": {withLogin, `{"newPassword": "two of clubs"}`}, "CreateRecoveryCode": {may: withLogin}, "CreateApiToken": {may: withLogin},

	"ListReports": {may: moderator}, "CloseReport": {may: moderator}, "ListAccounts": {may: moderator}, "InspectUser": {may: moderator},
	"MuteUser": {may: moderator}, "BanUser": {may: moderator}, "RenameUser": {may: moderator}, "EndTable": {may: moderator},
	"ListAuditLog": {may: moderator},

	"ListRooms": {may: users}, "ListTables": {may: users}, "GetTable": {may: users}, "WatchLobby": {may: users}, "GetPresence": {may: users},
	"OpenTable": {may: users}, "AddBot": {may: users}, "RemovePlayer": {may: users}, "LeaveTable": {may: users}, "Rematch": {may: users},
	"DeclineInvitation": {may: users}, "AskForSeat": {may: users}, "GiveSeat": {may: users}, "RefuseSeat": {may: users},
	"JoinTable":                          {users &^ program, `{"tableId": "PEOPLE"}`},
	"JoinTable that lets programs in":    {users, `{"tableId": "PROGRAMS"}`},
	"QuickMatch":                         {may: registered &^ program},
	"Invite":                             {registered, `{"userId": "SOMEBODY"}`},
	"SendChat":                           {registered, `{"text": "hello"}`},
	"SendChat as a spectator":            {registered, `{"tableId": "PEOPLE", "text": "hello"}`},
	"SendChat at the caller's own table": {users, `{"tableId": "OWN", "text": "hello"}`},

	"WatchTable": {may: users}, "Ready": {may: users}, "PassCards": {may: users}, "PlayCard": {may: users},
	"GetHint": {may: users}, "Pause": {may: users}, "Resume": {may: users},

	"GetRating": {may: users}, "GetProfile": {may: users}, "ListLeaders": {may: users}, "ListGames": {may: users},
	"ListLatestGames": {may: users}, "ExportGames": {may: users}, "ListPuzzles": {may: users},

	"CreateClub": {may: registered &^ program}, "JoinClub": {may: registered},
	"DeleteClub": {may: withLogin | guest}, "SetRole": {may: withLogin | guest},
	"GetClub": {may: users}, "ListClubs": {may: users}, "UpdateClub": {may: users}, "LeaveClub": {may: users},
	"ListMembers": {may: users}, "RemoveMember": {may: users}, "SeatMembers": {may: users},
	"CreateSeason": {may: users}, "UpdateSeason": {may: users}, "DeleteSeason": {may: users}, "ListSeasons": {may: users},
	"ListSeasonStandings": {may: users}, "ExportSeason": {may: users},

	"CreateTournament":                     {may: registered &^ program},
	"JoinTournament":                       {registered &^ program, `{"tournamentId": "CUP"}`},
	"JoinTournament that lets programs in": {registered, `{"tournamentId": "MIXED"}`},
	"PlayDaily":                            {may: users &^ program},

	"UpdateTournament": {may: users}, "StartTournament": {may: users}, "EndTournament": {may: users}, "CancelTournament": {may: users},
	"Withdraw": {may: users}, "RemoveEntrant": {may: users}, "GetTournament": {may: users}, "WatchTournament": {may: users},
	"ListTournaments": {may: users}, "ListStandings": {may: users}, "ExportStandings": {may: users}, "GetRound": {may: users},
	"ListRoundTables": {may: users}, "CompareHand": {may: users}, "ListWins": {may: users}, "GetDaily": {may: users},
}

// onAClosedServer has the differences. Its guests are those whose last access token has yet to expire.
var onAClosedServer = map[string]kinds{
	"Register": none, "CreateGuest": none, "GetGame": users, "GetReview": users, "WatchReview": users, "TryMove": users,
}

// refusalOf says why each kind is refused a call that it may not make.
func refusalOf(kind kinds, r rule) refusal.Reason {
	switch {
	case r.may == none:
		return refusal.RegistrationClosed
	case kind == nobody || kind == badToken:
		return refusal.BadToken
	case kind == apiToken:
		return refusal.NotForAPITokens
	case r.may == moderator:
		return refusal.NotModerator
	case kind == guest:
		return refusal.NotForGuests
	default:
		return refusal.NoPrograms
	}
}

func TestWhichKindsOfCallerMayMakeEachCall(t *testing.T) {
	t.Parallel()
	byName := map[string]protoreflect.MethodDescriptor{}
	for _, method := range methods(false) {
		byName[string(method.Name())] = method
		require.Contains(t, onAnOpenServer, string(method.Name()), "every call has a line in the table")
	}
	for _, registration := range []string{"open", "closed"} {
		t.Run(registration, func(t *testing.T) {
			t.Parallel()
			// Two replicas differ only in who may come in, so that the open one can make the closed one's callers.
			stores := apptest.RealStores(t)
			door, server := apptest.Start(t, stores...), apptest.Start(t, append(stores, "--registration="+registration)...)
			apptest.Register(t, door.GRPC, "taken")
			shared := makeCallers(t, door, server)
			for name, r := range onAnOpenServer {
				if may, differs := onAClosedServer[name]; differs && registration == "closed" {
					r.may = may
				}
				t.Run(name, func(t *testing.T) {
					callers := shared
					if r.request != "" || slices.Contains([]string{"Logout", "DeleteAccount", "OpenTable", "QuickMatch", "PlayDaily"}, name) {
						callers = makeCallers(t, door, server) // the call may change them
					}
					checkKinds(t, door, callers, byName[strings.Fields(name)[0]], r)
				})
			}
		})
	}
}

func checkKinds(t *testing.T, door *apptest.Server, callers map[kinds][]*apptest.Player, method protoreflect.MethodDescriptor, r rule) {
	for kind, ofKind := range callers {
		for _, caller := range ofKind {
			request := dynamicpb.NewMessage(method.Input())
			require.NoError(t, protojson.Unmarshal([]byte(fillIn(t, door, caller, cmp.Or(r.request, "{}"))), request))
			err := call(t.Context(), caller.Conn, method, request)
			if r.may&kind == 0 {
				apptest.Refused(t, err, refusalOf(kind, r))
			} else {
				require.False(t, refusal.BadToken.Matches(err) || status.Code(err) == codes.PermissionDenied, "kind %b: %v", kind, err)
				require.NotContains(t, []codes.Code{codes.Unimplemented, codes.Unavailable, codes.Internal}, status.Code(err), "kind %b: %v", kind, err)
			}
		}
	}
}

func makeCallers(t *testing.T, door, server *apptest.Server) map[kinds][]*apptest.Player {
	callers := map[kinds][]*apptest.Player{}
	for kind := nobody; kind <= moderator; kind <<= 1 {
		callers[kind] = callersOf(t, kind, door, server)
	}
	return callers
}

// callersOf makes new callers of a kind at the door, and connects them to the server.
func callersOf(t *testing.T, kind kinds, door, server *apptest.Server) []*apptest.Player {
	var p *apptest.Player
	switch kind {
	case nobody:
		return []*apptest.Player{{Conn: apptest.Dial(t, server.GRPC)}}
	case guest:
		p = apptest.Guest(t, door.GRPC)
	case program:
		p = apptest.Program(t, door.GRPC, ids.New())
	default:
		p = newcomer(t, door)
	}
	if kind == moderator || kind == apiToken {
		_, err := clusterv1.NewAccountServiceClient(door.Operator(t, "account")).SetModerator(t.Context(), &clusterv1.SetModeratorRequest{User: p.ID, Moderator: true})
		require.NoError(t, err)
	}
	if kind == apiToken {
		p, _ = p.WithAPIToken(t, door.GRPC)
	}
	if p = p.At(t, server.GRPC); kind != badToken {
		return []*apptest.Player{p}
	}
	forged := p.Session.GetAccessToken()
	forged = forged[:strings.LastIndexByte(forged, '.')+1] + strings.Repeat("A", 86)
	_, err := p.Account.Logout(t.Context(), &accountv1.LogoutRequest{})
	require.NoError(t, err)
	require.Eventually(t, func() bool {
		_, err := p.Lobby.ListRooms(t.Context(), &lobbyv1.ListRoomsRequest{})
		return err != nil
	}, apptest.Patience, time.Millisecond)
	return []*apptest.Player{{Conn: p.Conn}, {Conn: apptest.Dial(t, server.GRPC, grpc.WithPerRPCCredentials(apptest.Bearer(forged)))}}
}

// fillIn makes what a request names in capitals.
func fillIn(t *testing.T, door *apptest.Server, caller *apptest.Player, request string) string {
	open := func(host *apptest.Player, settings *lobbyv1.OpenTableRequest) string {
		if host.ID == "" {
			return ids.New()
		}
		opened, err := host.Lobby.OpenTable(t.Context(), settings)
		require.NoError(t, err)
		return opened.GetTable().GetId()
	}
	announce := func(programs bool) string {
		made, err := newcomer(t, door).Tournament.CreateTournament(t.Context(), &tournamentv1.CreateTournamentRequest{
			Name: "Cup", Format: tournamentv1.Format_FORMAT_SWISS, AllowPrograms: programs,
		})
		require.NoError(t, err)
		return made.GetTournament().GetId()
	}
	for word, value := range map[string]func() string{
		"REFRESH":  func() string { return newcomer(t, door).Session.GetRefreshToken() },
		"SOMEBODY": func() string { open(caller, nil); return newcomer(t, door).ID },
		"SHARED": func() string {
			p := newcomer(t, door)
			id := apptest.Sit(t, nil, p)
			_, err := p.Lobby.LeaveTable(t.Context(), &lobbyv1.LeaveTableRequest{TableId: id})
			require.NoError(t, err)
			return p.Game(t, id).GetTableId()
		},
		"CUP":      func() string { return announce(false) },
		"MIXED":    func() string { return announce(true) },
		"OWN":      func() string { return open(caller, nil) },
		"PEOPLE":   func() string { return open(newcomer(t, door), nil) },
		"PROGRAMS": func() string { return open(newcomer(t, door), &lobbyv1.OpenTableRequest{AllowPrograms: true}) },
	} {
		if strings.Contains(request, word) {
			return strings.Replace(request, word, value(), 1)
		}
	}
	return request
}
