// Package cluster spreads a job over the workers of a Temporal cluster.
//
// A job is a workflow with one long activity, its coordinator, which is the engine as a local run has it: it holds
// the locks, raises the epoch and carries on from the journal when Temporal starts it again. It hands each part out as
// a workflow of its own with one activity, so that no history grows with the number of parts.
//
// Temporal only delivers work and notices dead workers. What is done, and who may write, is for the journal to say.
package cluster
