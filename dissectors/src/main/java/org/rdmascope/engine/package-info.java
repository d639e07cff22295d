/** Drives the frames of one capture through steps 2 to 5, on one thread. */
package org.rdmascope.engine;
