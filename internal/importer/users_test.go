package importer_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/importer"
)

func readUsers(file string, entries ...string) (importer.Result[enrollment.UserEdit], error) {
	return importer.Users([]byte(file), importer.Options{Map: entries})
}

func TestRoster(t *testing.T) {
	result, err := readUsers("\uFEFFuserId,username,email,role\r\n007,\"Núñez, José\",j@example.edu,\r\nA1,'Aho,a@example.edu,Admin\r\n")
	require.NoError(t, err)
	assert.Equal(t, []enrollment.UserEdit{
		{Row: 2, ID: "007", Name: new("Núñez, José"), Email: new("j@example.edu")},
		{Row: 3, ID: "A1", Name: new("'Aho"), Email: new("a@example.edu"), Role: new(enrollment.Admin)},
	}, result.Edits)
}

func TestOneRosterMakesNoAdminAndRemovesNobody(t *testing.T) {
	result, err := readUsers(`sourcedId,status,enabledUser,role,username,givenName,familyName,email
1,active,true,student,,Test,One,1@example.edu
2,active,true,administrator,two,Test,Two,2@example.edu
3,active,true,guardian,three,Test,Three,
4,tobedeleted,true,student,four,Test,Four,4@example.edu
5,active,false,student,five,Test,Five,5@example.edu`)
	require.NoError(t, err)
	assert.Equal(t, []enrollment.UserEdit{
		{Row: 2, ID: "1", Name: new("Test One"), Email: new("1@example.edu"), Role: new(enrollment.Student)},
	}, result.Edits)
	assert.Equal(t, []int{3, 4, 5, 6}, rowsOf(result.Skipped))

	_, err = readUsers("sourcedId,username,email\n1,one,1@example.edu")
	assert.Equal(t, "role", invalidField(t, err))
	_, err = readUsers("sourcedId,username,email\n1,one,1@example.edu", "role=")
	require.NoError(t, err)
}

func TestBadUsers(t *testing.T) {
	_, err := readUsers(`Student ID,Name,E-mail,Role
1,One,same@example.edu,student
2,Two,SAME@example.edu,student
1,Other,other@example.edu,student
3,,3@example.edu,student
4,Four,four,student
5,Five,5@example.edu,studnet`)
	rows := badRows(t, err)
	require.Equal(t, []int{3, 4, 5, 6, 7}, rowsOf(rows))
	assert.Equal(t, `email "SAME@example.edu" is also in row 2, for another user`, rows[0].Reason)
	assert.Equal(t, `userId "1" is also in row 2, with other values`, rows[1].Reason)
}

func TestRosterWithoutEmails(t *testing.T) {
	result, err := readUsers("userId,isActive\n1.0,yes")
	require.NoError(t, err)
	assert.Equal(t, []enrollment.UserEdit{{Row: 2, ID: "1", Active: new(true)}}, result.Edits)

	_, err = readUsers("userId,name,Contact\n1,One,1@example.edu")
	assert.Equal(t, "email", invalidField(t, err))
}

func BenchmarkUsers200k(b *testing.B) {
	const users = 200_000
	file := []byte("userId,username,email,role\n")
	for n := range users {
		file = fmt.Appendf(file, "STU-%06d,Demo Student %06[1]d,stu-%06[1]d@example.edu,STUDENT\n", n)
	}
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		result, err := importer.Users(file, importer.Options{})
		require.NoError(b, err)
		require.Len(b, result.Edits, users)
	}
}
