/** Defects of the capture, kept apart from faults of the network. */
package org.rdmascope.diagnosis.recording;
