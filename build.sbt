val spinalVersion = "1.15.1"

name := "sealcore"
scalaVersion := "2.13.16"
Compile / scalaSource := baseDirectory.value / "rtl"
Compile / unmanagedSourceDirectories += baseDirectory.value / "sim" / "formal"
target := baseDirectory.value / "build" / "scala"

libraryDependencies ++= Seq(
  "com.github.spinalhdl" %% "spinalhdl-core" % spinalVersion,
  "com.github.spinalhdl" %% "spinalhdl-lib" % spinalVersion,
  "com.github.scopt" %% "scopt" % "4.1.0",
  compilerPlugin("com.github.spinalhdl" %% "spinalhdl-idsl-plugin" % spinalVersion)
)

scalacOptions ++= Seq(
  "-Xlint",
  "-Werror",
  "-deprecation",
  "-feature",
  "-language:reflectiveCalls",
  "-language:postfixOps"
)

// With this file plain `java` runs a generator, ten times sooner than `sbt runMain`.
TaskKey[Unit]("writeClasspath") := IO.write(
  target.value / "classpath",
  (Compile / fullClasspath).value.files.mkString(":")
)
