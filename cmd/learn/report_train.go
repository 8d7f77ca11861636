package main

import "github.com/playtree/playtree/report"

// subject is what train's report is about.
func (t *training) subject(found *trained, logs []string) report.Subject {
	s := report.Subject{Brain: found.Brain, Name: "the learned tree", Log: found.log, LogName: logName(logs)}
	if found.Comparison != nil {
		s.Comparison, s.Log, s.File = found.Comparison, found.comparedLog, t.against.file
		s.Name, s.OtherName = t.against.options.NameA, t.against.options.NameB
	}
	s.Training = &report.Training{
		Leaves: found.Leaves, Notes: found.Notes, OwnMemory: found.OwnMemory, Lag: found.Lag, Delay: found.Delay,
		Accuracy: found.Accuracy, OwnAccuracy: found.TrainingAccuracy, OnChanges: found.AccuracyOnChanges,
		Commonest: found.Baselines.Commonest, CommonestAction: found.Baselines.CommonestAction, Repeat: found.Baselines.Repeat,
	}
	for _, a := range found.Recall {
		s.Training.Actions = append(s.Training.Actions, report.Recall{Action: a.Action, Rows: a.Rows, Recall: a.Recall})
	}
	for i, a := range found.Shares {
		s.Training.Actions[i].Share, s.Training.Actions[i].LogShare = a.Brain, a.Log
	}
	if found.Validation.Rows > 0 {
		s.Training.HeldOut = found.Validation.Text
	}
	for _, p := range found.Curve {
		s.Training.Sizes = append(s.Training.Sizes, report.Size{Leaves: p.Leaves, HeldOut: p.Accuracy, Learned: p.TrainingAccuracy})
	}
	for _, in := range found.Importance {
		s.Training.Inputs = append(s.Training.Inputs, report.Importance(in))
	}
	return s
}
