module allot.example/tour

go 1.23

require allot.example/clients/go v0.0.0

require gopkg.in/validator.v2 v2.0.1 // indirect

replace allot.example/clients/go => ../../clients/go
