apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: karakale
spec:
  fleetName: karakale
  policy:
    type: Counter
    counter:
      key: rooms
      # All three count rooms, not servers.
      bufferSize: 200
      minCapacity: 200
      maxCapacity: 25000
