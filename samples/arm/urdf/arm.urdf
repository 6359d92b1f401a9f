<?xml version="1.0"?>
<!-- A five-axis bench arm with a two-fingered gripper. It stands upright when every joint is at zero. -->
<robot name="arm">
  <link name="base">
    <collision>
      <origin xyz="0 0 0.01"/>
      <geometry><box size="0.24 0.24 0.02"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0 0.07"/>
      <geometry><cylinder radius="0.08" length="0.1"/></geometry>
    </collision>
  </link>

  <joint name="waist" type="revolute">
    <parent link="base"/>
    <child link="turret"/>
    <origin xyz="0 0 0.2"/>
    <axis xyz="0 0 1"/>
    <limit lower="-3" upper="3" effort="80" velocity="2"/>
  </joint>
  <link name="turret">
    <collision>
      <geometry><sphere radius="0.08"/></geometry>
    </collision>
  </link>

  <joint name="shoulder" type="revolute">
    <parent link="turret"/>
    <child link="upper_arm"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1.7" upper="1.7" effort="80" velocity="2"/>
  </joint>
  <link name="upper_arm">
    <collision>
      <origin xyz="0 0 0.175"/>
      <geometry><cylinder radius="0.04" length="0.35"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0 0.35" rpy="1.5707963267948966 0 0"/>
      <geometry><cylinder radius="0.05" length="0.11"/></geometry>
    </collision>
  </link>

  <joint name="elbow" type="revolute">
    <parent link="upper_arm"/>
    <child link="forearm"/>
    <origin xyz="0 0 0.35"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.7" upper="2.7" effort="40" velocity="2"/>
  </joint>
  <link name="forearm">
    <collision>
      <geometry><mesh filename="package://arm/meshes/forearm.obj" scale="0.001 0.001 0.001"/></geometry>
    </collision>
  </link>

  <joint name="wrist_pitch" type="revolute">
    <parent link="forearm"/>
    <child link="wrist"/>
    <origin xyz="0 0 0.3"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.2" upper="2.2" effort="10" velocity="3"/>
  </joint>
  <link name="wrist">
    <collision>
      <geometry><sphere radius="0.035"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0 0.045"/>
      <geometry><cylinder radius="0.02" length="0.05"/></geometry>
    </collision>
  </link>

  <joint name="wrist_roll" type="continuous">
    <parent link="wrist"/>
    <child link="hand"/>
    <origin xyz="0 0 0.07"/>
    <axis xyz="0 0 1"/>
  </joint>
  <link name="hand">
    <collision>
      <origin xyz="0 0 0.015"/>
      <geometry><box size="0.04 0.12 0.03"/></geometry>
    </collision>
  </link>

  <joint name="grip" type="prismatic">
    <parent link="hand"/>
    <child link="left_finger"/>
    <origin xyz="0 0 0.03"/>
    <axis xyz="0 1 0"/>
    <limit lower="0" upper="0.04" effort="20" velocity="0.1"/>
  </joint>
  <link name="left_finger">
    <collision>
      <origin xyz="0 0.005 0.035"/>
      <geometry><box size="0.02 0.01 0.07"/></geometry>
    </collision>
  </link>

  <joint name="grip_follower" type="prismatic">
    <parent link="hand"/>
    <child link="right_finger"/>
    <origin xyz="0 0 0.03"/>
    <axis xyz="0 1 0"/>
    <limit lower="-0.04" upper="0" effort="20" velocity="0.1"/>
    <mimic joint="grip" multiplier="-1"/>
  </joint>
  <link name="right_finger">
    <collision>
      <origin xyz="0 -0.005 0.035"/>
      <geometry><box size="0.02 0.01 0.07"/></geometry>
    </collision>
  </link>
</robot>
