/** What happened to packets between two capture points. */
package org.rdmascope.diagnosis.taps;
