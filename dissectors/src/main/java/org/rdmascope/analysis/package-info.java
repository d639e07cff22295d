/** Step 4 of a frame: what the events of one connection add up to. Each analysis serves every transport. */
package org.rdmascope.analysis;
