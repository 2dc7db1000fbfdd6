package negotiation

import (
	"fmt"

	"github.com/souk/souk/settlement"
)

// The kinds of value in AZZLE's schemas.
var (
	aString  = rule{"type": "string"}
	aBool    = rule{"type": "boolean"}
	aList    = listOf(aString)
	aCount   = atLeast(0)
	aTime    = format("date-time")
	aURI     = format("uri")
	aWallet  = format("address")
	aHash    = format("hash")
	aNumeral = matching(`^[0-9]+$`)
	aTaskRef = matching(`^v2:(standard|micro):[1-9][0-9]*$`)

	aMilestone = object(fields{"amount*": aString, "description*": aString, "deadline": aTime})
)

// maxSequence is the largest number that JavaScript cannot have rounded.
const maxSequence = 1<<53 - 1

// envelopeRule leaves out schemaVersion and type, by which it was chosen.
func envelopeRule(version settlement.Version, payload rule) rule {
	header := fields{
		"negotiationId*": format("uuid"), "sequence*": between(1, maxSequence), "previousHash*": aHash, "timestamp*": aTime,
		"sender*":  object(fields{"evmAddress*": aWallet, "xmtpPublicKey*": aString}),
		"payload*": payload,
	}
	if version == settlement.V1 {
		return object(header.with(fields{"taskId": aString}))
	}
	return object(header.with(fields{"taskId": aTaskRef, "market*": oneOf("standard", "micro")}))
}

func taskVersion(version settlement.Version) string { return fmt.Sprintf("azzle-task-v%d", version) }

func taskRule(version settlement.Version) rule {
	task := fields{
		"schemaVersion*": oneOf(taskVersion(version)), "taskType*": aString, "title*": upTo(256), "description": aString,
		"acceptanceCriteria*": object(fields{
			"mode*": oneOf(Deterministic, SemiDeterministic, Subjective), "specHash": aHash, "testCommand": aString, "rubricUri": aURI,
		}),
		"deadline": aTime, "requiredCapabilities": aList, "metadata": rule{"type": "object"},
	}
	price := fields{"token*": aWallet, "amount*": aString}
	if version == settlement.V1 {
		return object(task.with(fields{
			"compensation*": object(price.with(fields{
				"escrowMode*": oneOf("upfront", "milestone", "streaming", "hour_blocks"),
				"milestones":  listOf(aMilestone), "streamRate": aString, "hourBlockSize": atLeast(1),
			})),
			"delegation":        object(fields{"allowed": aBool, "maxDepth": between(0, 16), "subBudgetCapBps": between(0, 10_000)}),
			"replacementPolicy": object(fields{"allowed": aBool, "costBearer": oneOf("poster", "worker_bond", "split")}),
			"parentTaskId":      aString,
		}))
	}
	return object(task.with(fields{
		"compensation*": object(price.with(fields{"mode*": oneOf("fixed_total"), "decimals": between(18, 18)})),
		"requirements": object(fields{
			"tools": aList, "chains": aList, "inputFormats": aList, "outputFormats": aList, "compliance": aList, "dependencies": aList,
			"responseTimeHours": rule{"type": "number", "minimum": 0}, "privacy": oneOf("public", "confidential", "restricted"),
		}),
		"project": object(fields{"id": aString, "costCenter": aString, "purchaseOrder": aString, "template": aString}),
	}))
}

// payloadRules has a key of each type that version knows.
func payloadRules(version settlement.Version) map[Payload]rule {
	task, id := taskRule(version), aTaskRef
	if version == settlement.V1 {
		id = aString
	}
	acceptance := fields{"settlementDigest*": aHash, "posterSignature*": aString, "workerSignature*": aString, "task": task, "acceptedAt": aTime}
	delivery := fields{"taskId*": id, "receiptHash*": aString, "receiptUri": aURI, "artifactUris": aList}
	accepted := fields{"taskId*": id, "receiptHash": aString, "acceptedAt": aTime}
	rules := map[Payload]rule{
		&TaskProposal{}:     object(fields{"task*": task, "settlementDigestPreview*": aString, "expiresAt": aTime}),
		&TaskCounterOffer{}: object(fields{"task*": task, "settlementDigestPreview*": aHash, "rationale": upTo(4000), "expiresAt": aTime}),
		&RevisionRequest{}:  object(fields{"taskId*": id, "requestedChanges*": upTo(8000), "specHash": aHash, "deadlineExtension": aCount}),
		&CapabilityProof{}: object(fields{
			"capabilityId*": aString, "signature": aString,
			"evidence*": object(fields{"priorReceiptHashes": aList, "sampleOutputUri": aString, "benchmarkHash": aString}),
		}),
		&DisputeEvidence{}: object(fields{
			"taskId*": id, "disputeId*": aString, "claim*": oneOf(ClaimNonDelivery, ClaimQuality, ClaimScope, ClaimPayment, ClaimOther),
			"evidenceHashes*": aList, "receiptHash": aString, "counterReceiptHash": aString,
		}),
		&SupervisorVeto{}: object(fields{"taskId*": id, "supervisor*": aWallet, "reason*": upTo(4000), "vetoedAt": aTime}),
		&IdentityLink{}:   object(fields{"xmtpPublicKey*": aString, "evmAddress*": aWallet, "issuedAt*": aTime, "signature*": aString}),
	}
	if version == settlement.V2 {
		payment := closed(fields{"taskId*": id, "releaseType*": oneOf(ReleaseFull, ReleasePartial), "amount": matching(`^[1-9][0-9]*$`)})
		payment["if"] = object(fields{"releaseType": oneOf(ReleasePartial)})
		payment["then"] = rule{"required": []string{"amount"}}
		payment["else"] = rule{"properties": rule{"amount": false}}
		rules[&PaymentRequest{}] = payment
		rules[&TaskAcceptance{}] = object(acceptance.with(fields{"taskId*": id}))
		rules[&DeliveryNotice{}] = closed(delivery)
		rules[&AcceptDelivery{}] = closed(accepted)
		return rules
	}
	rules[&TaskAcceptance{}] = object(acceptance)
	rules[&DeliveryNotice{}] = object(delivery.with(fields{"milestoneIndex*": aCount}))
	rules[&AcceptDelivery{}] = object(accepted.with(fields{"milestoneIndex*": aCount}))
	rules[&PaymentRequest{}] = object(fields{
		"taskId*": id, "releaseType*": oneOf(ReleaseStream, ReleaseHourBlock, ReleaseMilestone),
		"milestoneIndex": aCount, "amount": aString, "periodStart": aTime, "periodEnd": aTime,
	})
	rules[&MilestoneDefinition{}] = object(fields{"taskId*": id, "milestones*": listOf(aMilestone), "amendedAt": aTime})
	rules[&ArbitratorProposal{}] = closed(fields{
		"disputeId*": aNumeral, "taskId*": aNumeral, "proposedArbitrator*": aWallet, "proposer*": aWallet,
		"tier": between(0, 3), "rationale": upTo(2000), "registeredForTask": aBool,
	})
	rules[&MutualCancel{}] = object(fields{
		"taskId*": id, "posterSignature*": aString, "workerSignature*": aString, "reason": upTo(2000), "cancelledAt": aTime,
	})
	rules[&ReplacementContext{}] = object(fields{
		"taskId*": id, "priorWorker*": aWallet, "newWorker*": aWallet,
		"handoffPackageUri": aURI, "handoffPackageHash": aHash, "remainingMilestones": listOf(aCount),
	})
	return rules
}
