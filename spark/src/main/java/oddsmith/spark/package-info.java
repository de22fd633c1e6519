/** Apache Spark as a {@link oddsmith.experiments.sampling.Cluster}. It knows nothing of trials. */
package oddsmith.spark;
