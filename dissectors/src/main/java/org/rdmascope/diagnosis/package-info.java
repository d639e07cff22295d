/**
 * Step 5 of a frame: checks make observations, the ledger settles each, and the findings that come of them are tied to their
 * causes and summed up in the verdict.
 */
package org.rdmascope.diagnosis;
