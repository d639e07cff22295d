/** Step 5 of a frame: checks turn what was seen into findings. */
package org.rdmascope.diagnosis;
