package activities

const RushPending = rushPending

var Rushing = Stores.rushing
