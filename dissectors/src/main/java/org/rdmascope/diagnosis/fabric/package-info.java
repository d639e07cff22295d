/** Checks of the fabric: congestion, pauses, flows against their peers, and InfiniBand management. */
package org.rdmascope.diagnosis.fabric;
