// Package text holds the four games that are played in words: peer review, debate, interview and prediction.
//
//	player, err := arena.New(rz, me.ID, text.PeerReview, arena.Command(text.PeerReview, model), nil)
//
// Each has a simple baseline that always moves legally. To compete, put a language model
// behind the command. The subjects and the judging are Souk's own, so a result offline
// shows that a strategy runs, and not how RelayZero would score it.
package text
