package bots

// Unseen holds the bots that were written after the learner.
var Unseen []Bot
